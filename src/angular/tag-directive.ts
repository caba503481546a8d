import { Directive, ElementRef, inject, Renderer2, type OnChanges, type SimpleChanges } from '@angular/core';

/** The base of each tag's directive. Angular gives a bound value to the directive that declares it, which passes it to the element. */
@Directive()
export abstract class TagDirective implements OnChanges {
  readonly #element = inject<ElementRef<HTMLElement>>(ElementRef).nativeElement;
  readonly #renderer = inject(Renderer2);

  ngOnChanges(changes: SimpleChanges): void {
    for (const [name, { currentValue, firstChange }] of Object.entries(changes)) {
      if (!(firstChange && this.#hasAttribute(name, currentValue)))
        this.#renderer.setProperty(this.#element, name, currentValue);
    }
  }

  /** A plain attribute arrives as an input too. The element reads it for itself, and knows that `disabled=""` means true. */
  #hasAttribute(name: string, value: unknown): boolean {
    return this.#element.getAttributeNames().includes(name) && this.#element.getAttribute(name) === value;
  }
}
