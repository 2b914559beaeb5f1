#pragma once

#define DT_N_inlet_EXISTS 1
#define DT_N_inlet_FULL_NAME "tq75@48"
#define DT_N_inlet_PARENT DT_N_i2c0
#define DT_N_inlet_REG 0x48
#define DT_N_outlet_EXISTS 1
#define DT_N_outlet_FULL_NAME "tq75@49"
#define DT_N_outlet_PARENT DT_N_i2c0
#define DT_N_outlet_REG 0x49
#define DT_N_INST_0_acme_tq75 DT_N_inlet
#define DT_N_INST_1_acme_tq75 DT_N_outlet
#define DT_FOREACH_OKAY_INST_acme_tq75(fn) fn(0) fn(1)

extern const struct device __device_DT_N_inlet, __device_DT_N_outlet;
