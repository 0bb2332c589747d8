/**
 * Runs in a page before it loads. Until `window.drawsTriangles` is set, every draw call to the canvas is made and
 * counted, but has no triangles. Software would take up to a minute for each frame at the best graphics.
 */
export function skipTriangles() {
  for (const name of ['drawElements', 'drawElementsInstanced']) {
    const draw = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (mode, count, ...rest) {
      const isDrawn = window.drawsTriangles || this.getParameter(this.FRAMEBUFFER_BINDING) !== null;
      draw.call(this, mode, isDrawn ? count : 0, ...rest);
    };
  }
}
