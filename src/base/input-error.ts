/** Bad input. The message is for the user: it names the cause and the place, and nothing was changed. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

/** Runs `work`, and puts `place` in front of the message of any InputError that it throws. */
export function at<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error;
  }
}

/** The same for work that takes time. */
export async function atAsync<T>(place: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error;
  }
}

/** A refused edit. It keeps the place apart from the cause, so that the page can say both in its own words. */
export class EditError extends InputError {
  constructor(
    /** The tool, then the parameters that lead to the value. */
    readonly path: readonly string[],
    readonly reason: string,
  ) {
    super([...path, reason].join(': '));
  }
}

/** Like `at`, where the place is an edit's tool or one of its parameters. */
export function inEdit<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof EditError) throw new EditError([place, ...error.path], error.reason);
    throw error instanceof InputError ? new EditError([place], error.message) : error;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
