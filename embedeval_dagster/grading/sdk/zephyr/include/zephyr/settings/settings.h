/* Settings are not in the build. Bluetooth code names these under IS_ENABLED(CONFIG_SETTINGS). */
#pragma once

int settings_subsys_init(void);
int settings_load(void);
