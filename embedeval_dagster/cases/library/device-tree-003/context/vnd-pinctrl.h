#define SPI_SCK 1
#define SPI_MOSI 2
#define SPI_MISO 3
#define UART_TX 4
#define UART_RX 5
#define PSEL(function, port, pin) (((function) << 16) | ((port) << 8) | (pin))
