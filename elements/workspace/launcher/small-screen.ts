/** The screens that the panel fills. */
export const smallScreen = () => matchMedia('(max-width: 30em), (max-height: 30em)');
