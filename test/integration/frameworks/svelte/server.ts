import { render } from 'svelte/server';
import App from '../App.svelte';
import { intoPage } from './harness';

export const renderPage = (page: string) => intoPage(page, render(App).body);
