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

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
