// "niso/register" for `import`.

import "./cjs/register.cjs";
