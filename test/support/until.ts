/** Polls until `check` gives something truthy, and returns that. The deadline only ends a test that hangs. */
export async function until(what, check, deadlineMs = 90_000) {
  const deadline = Date.now() + deadlineMs;
  for (;;) {
    const result = await check();
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`Gave up waiting until ${what}`);
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
}
