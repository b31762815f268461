/** `storysum-offline.html`: the whole app, or the widget when it is in a frame. */

import { startApp } from "../app/shell";
import { embeddedFiles } from "../engine/files";
import { shareSolver } from "../engine/shared-solver";
import { startFrame } from "../panel/frame";

if (window === window.top) startApp(document.body, embeddedFiles());
else startFrame(document.body, shareSolver(embeddedFiles()));
