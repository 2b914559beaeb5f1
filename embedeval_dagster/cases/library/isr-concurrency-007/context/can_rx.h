#pragma once

#include <stdint.h>

struct can_frame {
    uint32_t id;
    uint8_t length;
    uint8_t data[8];
};

int can_rx_start(void);
uint32_t can_rx_overflows(void);
void CAN_INT_IRQHandler(void);

/* All that follows is provided. */
void can_deliver(const struct can_frame *frame); /* brief; needs 100 bytes of stack */

void can_int_enable(void); /* starts detecting edges and enables the interrupt */
void can_int_ack(void);    /* clears the latched edge, which keeps the interrupt pending */

#define CANC_RX 0x01u
#define CANC_OVERFLOW 0x02u

/* Each blocks for an SPI transfer of about 150 us, and returns 0 or -EIO. */
int canc_read_status(uint8_t *flags);
int canc_pop_frame(struct can_frame *frame); /* gives garbage if the FIFO is empty */
int canc_clear_overflow(void);
