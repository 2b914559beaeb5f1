#pragma once

#define DT_N_tec_EXISTS 1
#define DT_N_tec_P_pwms_EXISTS 1
#define DT_N_tec_P_pwms_LEN 2
#define DT_N_tec_P_pwms_IDX_0 DT_N_pwm0, 0, 10000000, 0
#define DT_N_tec_P_pwms_IDX_1 DT_N_pwm0, 1, 10000000, 1
#define DT_N_tec_P_pwms_NAME_heat 0
#define DT_N_tec_P_pwms_NAME_cool 1
