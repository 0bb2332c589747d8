/**
 * Polls until `check` gives something truthy, and returns that. The longer it waits the less often it asks, which leaves
 * the processor to what it waits for. The deadline only ends a test that hangs.
 */
export async function until(what, check, deadlineMs = 90_000) {
  const deadline = Date.now() + deadlineMs;
  for (let pauseMs = 25; ; pauseMs = Math.min(1.5 * pauseMs, 250)) {
    const result = await check();
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`Gave up waiting until ${what}`);
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
  }
}
