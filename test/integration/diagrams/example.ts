import '@ghost-ui/core/elements/markdown';
import '@ghost-ui/core/diagrams';

const markdown = document.createElement('ghost-markdown');
markdown.markdownFeatures = 'highlight math diagrams';
markdown.text = '```mermaid\nflowchart LR\n  Question --> Answer\n```';
document.body.append(markdown);
