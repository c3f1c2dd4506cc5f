import { defineFigure } from '../../kit/element/figure.ts';
import { modelStyles } from '../../kit/models/index.ts';
import { questionPanel } from '../../kit/questions/question.ts';
import { surpriseStyles } from '../../views/surprise.ts';
import styles from './decoder.css?inline';
import { parameters } from './parameters.ts';
import { question } from './question.ts';
import { surprise } from './surprise.ts';

export default defineFigure({
  id: 'decoder',
  cpp: true,
  styles: modelStyles + surpriseStyles + styles,
  parameters,
  panels: {
    surprise: {
      title: 'A trained model reads a text, twice',
      controls: ['text'],
      within: ['model', 'change', 'start'],
      draw: surprise,
    },
    question: questionPanel(question),
  },
});
