#include "cli/system/rig.h"

Rig rig_of(EngineBuild engine, OracleSet oracles) {
  return (Rig){.engine = engine, .oracles = oracles & single_engine_oracles()};
}
