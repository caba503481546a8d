export * from '../elements/shared/i18n/packs/index.js';
