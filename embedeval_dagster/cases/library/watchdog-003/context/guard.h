#pragma once

int guard_start(void);
void guard_job_added(void);
void guard_job_done(void);
