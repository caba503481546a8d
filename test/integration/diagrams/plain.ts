import '@lit-labs/ssr-client/lit-element-hydrate-support.js';
import '@ghost-ui/core/elements/markdown';
