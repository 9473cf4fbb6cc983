// "niso/global" for `import`.

import "./cjs/global.cjs";
