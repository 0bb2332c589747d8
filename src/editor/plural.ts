/** "1 edit", "2,400 edits". The first use of a locale takes long enough to delay the page. */
export const plural = (count: number, one: string, many = `${one}s`): string =>
  `${count < 1000 ? count : count.toLocaleString('en')} ${count === 1 ? one : many}`;
