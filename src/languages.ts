export * from '../elements/i18n/packs/index.js';
