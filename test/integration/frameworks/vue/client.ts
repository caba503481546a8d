import { createApp, createSSRApp } from 'vue';
import App from '../App.vue';
import Harness from './Harness.vue';
import OwnState from './OwnState.vue';
import WholeApp from './WholeApp.vue';

const page = { '#harness': Harness, '#own-state': OwnState, '#app': WholeApp }[location.hash];
(page ? createApp(page) : createSSRApp(App)).mount('#app');
