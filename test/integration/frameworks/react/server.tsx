import { renderToString } from 'react-dom/server';
import { App } from '../App';
import { intoPage } from './harness';

export const renderPage = (page: string) => intoPage(page, renderToString(<App />));
