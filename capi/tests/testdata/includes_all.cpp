#include <niso.hpp>
