import './adapter.js';
import './components.js';
import './store.js';
