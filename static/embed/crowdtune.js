// What the service bundles as /embed.js. Nothing here may import subjects/index.js, which would bring three.js.

import "./crowdtune-sliders.js";
import "./crowdtune-task.js";
