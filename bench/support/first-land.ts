/** Runs before a page loads. `window.firstLandMs` becomes the time from its address to the first land drawn. */
export function noteFirstLand() {
  const { drawElements } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.drawElements = function (...args) {
    WebGL2RenderingContext.prototype.drawElements = drawElements;
    window.firstLandMs = performance.now();
    console.debug('first land');
    return drawElements.apply(this, args);
  };
}
