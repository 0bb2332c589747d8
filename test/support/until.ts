/** A test that has waited long asks less often, and leaves the processor to what it waits for. A benchmark times its waits. */
const LONGEST_PAUSE_MS = globalThis.process?.env.NODE_TEST_CONTEXT ? 250 : 25;

/** Polls until `check` gives something truthy, and returns that. The deadline only ends a test that hangs. */
export async function until(what, check, deadlineMs = 90_000) {
  const deadline = Date.now() + deadlineMs;
  for (let pauseMs = 25; ; pauseMs = Math.min(1.5 * pauseMs, LONGEST_PAUSE_MS)) {
    const result = await check();
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`Gave up waiting until ${what}`);
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
  }
}
