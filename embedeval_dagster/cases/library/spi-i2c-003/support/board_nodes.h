#pragma once

#define DT_N_spi1_P_cs_gpios_EXISTS 1
#define DT_N_spi1_P_cs_gpios_IDX_0 DT_N_gpio0, 10, 1
#define DT_N_spi1_P_cs_gpios_IDX_1 DT_N_gpio0, 11, 1
#define DT_N_coproc_EXISTS 1
#define DT_N_coproc_PARENT DT_N_spi1
#define DT_N_coproc_REG 0
#define DT_N_coproc_P_spi_max_frequency_EXISTS 1
#define DT_N_coproc_P_spi_max_frequency 4000000
