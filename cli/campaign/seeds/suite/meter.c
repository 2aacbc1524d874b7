#include "cli/campaign/seeds/suite/meter.h"

#include "harness/isolate/process.h"

static const double READING_A_BYTE_S = 50e-9;
static const double STATEMENT_S = 30e-6;
static const double COMPILING_A_BYTE_S = 200e-9;
static const double STEP_S = 50e-9;

void meter_start(Meter *meter) {
  meter->clock_s = own_cpu_seconds();
}

void meter_charge(Meter *meter, double estimate_s) {
  double before_s = meter->clock_s;
  if (meter->reads_clock)
    meter_start(meter);
  meter->spent_s += meter->reads_clock ? meter->clock_s - before_s : estimate_s;
}

void meter_charge_reading(Meter *meter, size_t bytes) {
  meter_charge(meter, READING_A_BYTE_S * (double)bytes);
}

void meter_charge_statement(Meter *meter, const char *sql, const Answer *answer) {
  meter_charge(meter, STATEMENT_S + COMPILING_A_BYTE_S * (double)strlen(sql) +
                          STEP_S * (double)answer->steps);
}
