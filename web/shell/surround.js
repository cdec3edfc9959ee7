// The controls around the stage. They load after the first picture, which does not need them.
import { mountHeader } from "./header.js";
import { mountSidebar } from "./panels/sidebar.js";

export function mountSurround() {
  mountHeader();
  mountSidebar();
}
