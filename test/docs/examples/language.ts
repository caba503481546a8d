import { registerStrings } from '@ghost-ui/core';

// The German pack loads by itself.
document.documentElement.lang = 'de';

// Your own word for one of its strings.
registerStrings('de', { send: 'Fragen' });
