// The CPU time that has gone into running tests. A run that must be repeatable cannot read the
// clock, and so estimates it from the work, as an optimised engine would take it.
#ifndef PLANFUZZ_CLI_CAMPAIGN_SEEDS_SUITE_METER_H
#define PLANFUZZ_CLI_CAMPAIGN_SEEDS_SUITE_METER_H

#include "harness/driver/answer.h"

typedef struct {
  bool reads_clock;
  double spent_s;
  double clock_s;
} Meter;

// Call it first in each process.
void meter_start(Meter *meter);
// Each of these follows the work that it charges for.
void meter_charge_reading(Meter *meter, size_t bytes);
void meter_charge_statement(Meter *meter, const char *sql, const Answer *answer);
void meter_charge(Meter *meter, double estimate_s);

#endif
