import { defineFigure } from '../../kit/element/figure.ts';
import styles from './lab.css?inline';
import { panels } from './panels/index.ts';
import { parameters } from './parameters.ts';

export default defineFigure({
  id: 'lab',
  parameters,
  styles,
  rehearsal: { steps: '1' },
  panels,
});
