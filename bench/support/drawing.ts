/**
 * Runs in a page. Frames go on, with their choice of patches and their uploads, but draw nothing: the software
 * renderer would take the processor that a graphics card leaves free.
 */
export function stopDrawing() {
  const { stage } = terrajam.page.view;
  stage.render = (_frame, passes) => {
    stage.gpu.beginFrame();
    stage.gpu.upload(Object.values(passes).flat());
  };
}
