// assistant-ui with the SDK's `throttle`, which is off by default. It draws 20 times a second.
import { mount as mountUnthrottled } from './assistant-ui-wire.jsx';

export const mount = (container, history, route) => mountUnthrottled(container, history, { ...route, throttle: 50 });
