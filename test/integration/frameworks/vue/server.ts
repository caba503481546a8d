import { createSSRApp } from 'vue';
import { renderToString } from 'vue/server-renderer';
import App from '../App.vue';
import { intoPage } from './harness';

export const renderPage = async (page: string) => intoPage(page, await renderToString(createSSRApp(App)));
