/** The EXR library with its WebAssembly started. */
export async function exrLibrary(): Promise<typeof import('exrs')> {
  const library = await import('exrs');
  await library.init();
  return library;
}
