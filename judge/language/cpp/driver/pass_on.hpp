// The compiler reads this as bits/stdc++.h when it cannot use the precompiled one beside it.
#include_next <bits/stdc++.h>
