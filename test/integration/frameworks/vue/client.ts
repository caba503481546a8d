import { createApp, createSSRApp } from 'vue';
import App from '../App.vue';
import Harness from './Harness.vue';
import OwnState from './OwnState.vue';

const page = { '#harness': Harness, '#own-state': OwnState }[location.hash];
(page ? createApp(page) : createSSRApp(App)).mount('#app');
