/** A list that features add to, sorted by `order` and otherwise in the order of adding. */
export class Registry<Item extends { readonly order?: number }> {
  private items: readonly Item[] = [];

  constructor(protected readonly onChange: () => void) {}

  get all(): readonly Item[] {
    return this.items;
  }

  /** Returns the function that removes the item. */
  add(item: Item): () => void {
    const rank = ({ order }: Item) => order ?? 50;
    this.items = [...this.items, item].sort((a, b) => rank(a) - rank(b));
    this.onChange();
    return () => {
      this.items = this.items.filter((other) => other !== item);
      this.onChange();
    };
  }
}
