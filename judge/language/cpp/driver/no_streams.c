/* Linked with a solver that names no standard stream, in place of the constructor and destructor of
 * std::ios_base::Init. Every file that includes <iostream> calls them, and they would cost each
 * link the library's locales, and each case their set-up. */
void __wrap__ZNSt8ios_base4InitC1Ev(void);
void __wrap__ZNSt8ios_base4InitD1Ev(void);

void __wrap__ZNSt8ios_base4InitC1Ev(void) {
}

void __wrap__ZNSt8ios_base4InitD1Ev(void) {
}
