// npm runs this before it packs the project, and when it installs it from a git URL. It also runs it after `npm ci`
// in a checkout, where the next command builds just what it needs.
if (process.env.npm_command !== 'ci') await import('./build.mjs');
