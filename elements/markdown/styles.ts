import { codeStyles } from './styles/code.js';
import { mathStyles } from './styles/math.js';
import { tableStyles } from './styles/table.js';
import { textStyles } from './styles/text.js';

export const styles = [textStyles, codeStyles, tableStyles, mathStyles];
