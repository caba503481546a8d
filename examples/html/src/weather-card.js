export const cloneTemplate = (id) => document.importNode(document.getElementById(id).content.firstElementChild, true);

/** It is mounted once and then updated, so the Pin button keeps its state. */
export const weatherCard = {
  mount(container, context) {
    container.append(cloneTemplate('weather'));
    const pin = container.querySelector('button');
    pin.onclick = () => (pin.ariaPressed = pin.ariaPressed !== 'true');
    this.update(container, context);
  },
  update(container, { part }) {
    const { city, celsius, sky } = part.output;
    const unit = document.getElementById('unit').textContent;
    container.querySelector('strong').textContent = (unit === '°C' ? celsius : celsius * 1.8 + 32) + unit;
    container.querySelector('span').textContent = `${sky} in ${city}`;
  },
};
