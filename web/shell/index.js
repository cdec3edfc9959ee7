// What features build on: the scene, its solution, and the places to add to.
export { forOthers } from "./assignment.js";
export { change } from "./change.js";
export { explain, report } from "./errors.js";
export { addExamples } from "./examples.js";
export { openFile } from "./link.js";
export {
  allowed,
  answerHidden,
  control,
  controls,
  embedded,
  isHidden,
  isLocked,
  registerControl,
  theme,
} from "./modes.js";
export { formulaField, metricEditor } from "./panels/formula.js";
export { awaited } from "./pending.js";
export { pictureView } from "./picture.js";
export { restingQuery } from "./resting.js";
export { copyLink, linkTo, linkWarning, saveSceneFile } from "./share.js";
export { addMenuItem, mount } from "./slots.js";
export { hasClassifier, lastResult, planar, result, settled } from "./solution.js";
export { hello, query, solver } from "./solver.js";
export { addOverlay } from "./stage/overlay.js";
export { clearPoints, freeSpotBeside, withRow } from "./stage/points.js";
export { addHandles, addTool, dragging, hovered, pointer, tool } from "./stage/tools.js";
export { commitInView, coordinateRange } from "./stage/typed.js";
export { canvas, toPixel } from "./stage/viewport.js";
export { commit, permits, problem, problemWith, redo, replaceScene, scene, undo } from "./store.js";
