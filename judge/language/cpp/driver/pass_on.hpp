// Stands beside the precompiled bits/stdc++.h, for where that cannot be used.
#include_next <bits/stdc++.h>
