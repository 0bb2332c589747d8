/** "1 edit", "2,400 edits". It uses no locale, since loading one delays the page and the commands. */
export const plural = (count: number, one: string, many = `${one}s`): string =>
  `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${count === 1 ? one : many}`;

export const pluralOf = (noun: string): string => noun + (/(x|ch|sh)$/.test(noun) ? 'es' : 's');
