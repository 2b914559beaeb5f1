#pragma once

#define DT_N_panel_EXISTS 1
#define DT_N_panel_P_vdd_gpios_EXISTS 1
#define DT_N_panel_P_vdd_gpios_IDX_0 DT_N_expander0, 2, 0
#define DT_N_panel_P_reset_gpios_EXISTS 1
#define DT_N_panel_P_reset_gpios_IDX_0 DT_N_gpio0, 7, 1
#define DT_N_panel_P_busy_gpios_EXISTS 1
#define DT_N_panel_P_busy_gpios_IDX_0 DT_N_gpio0, 8, 1
