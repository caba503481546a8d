export { default as arabic } from './ar.js';
export { default as french } from './fr.js';
export { default as german } from './de.js';
export { default as japanese } from './ja.js';
export { default as spanish } from './es.js';
export { registerStrings } from '../registry.js';
export { english } from './en.js';
