/* The STM32F746's registers, as far as they are modelled. */
#pragma once

#include <cmsis_core.h>

typedef enum { RESET, SET } FlagStatus, ITStatus;
typedef enum { DISABLE, ENABLE } FunctionalState;
typedef enum { SUCCESS, ERROR } ErrorStatus;

#define SET_BIT(reg, bits) ((reg) |= (bits))
#define CLEAR_BIT(reg, bits) ((reg) &= ~(bits))
#define READ_BIT(reg, bits) ((reg) & (bits))
#define CLEAR_REG(reg) ((reg) = 0)
#define WRITE_REG(reg, value) ((reg) = (value))
#define READ_REG(reg) (reg)
#define MODIFY_REG(reg, clear, set) ((reg) = ((reg) & ~(clear)) | (set))
#define ATOMIC_MODIFY_REG(reg, clear, set) \
    do { \
        uint32_t saved_mask_ = __get_PRIMASK(); \
        __disable_irq(); \
        MODIFY_REG(reg, clear, set); \
        __set_PRIMASK(saved_mask_); \
    } while (0)
#define ATOMIC_SET_BIT(reg, bits) ATOMIC_MODIFY_REG(reg, 0U, bits)
#define ATOMIC_CLEAR_BIT(reg, bits) ATOMIC_MODIFY_REG(reg, bits, 0U)

enum {
    DMA1_Stream5_IRQn = 16,
    DMA1_Stream6_IRQn = 17,
    ADC_IRQn = 18,
    TIM3_IRQn = 29,
    USART2_IRQn = 38,
    DMA2_Stream0_IRQn = 56,
};

typedef struct {
    __IO uint32_t RESERVED0[8], APB1RSTR, RESERVED1[3], AHB1ENR, RESERVED2[3], APB1ENR, APB2ENR;
} RCC_TypeDef;
typedef struct {
    __IO uint32_t MODER, OTYPER, OSPEEDR, PUPDR, IDR, ODR, BSRR, LCKR, AFR[2];
} GPIO_TypeDef;
typedef struct {
    __IO uint32_t LISR, HISR, LIFCR, HIFCR;
} DMA_TypeDef;
typedef struct {
    __IO uint32_t CR, NDTR, PAR, M0AR, M1AR, FCR;
} DMA_Stream_TypeDef;
typedef struct {
    __IO uint32_t CR1, CR2, CR3, BRR, GTPR, RTOR, RQR, ISR, ICR, RDR, TDR;
} USART_TypeDef;
typedef struct {
    __IO uint32_t SR, CR1, CR2, SMPR1, SMPR2, RESERVED0[6], SQR1, SQR2, SQR3, RESERVED1[5], DR;
} ADC_TypeDef;
typedef struct {
    __IO uint32_t CSR, CCR;
} ADC_Common_TypeDef;
typedef struct {
    __IO uint32_t CR1, CR2, SMCR, DIER, SR, EGR, CCMR1, CCMR2, CCER, CNT, PSC, ARR, RCR;
    __IO uint32_t CCR1, CCR2, CCR3, CCR4;
} TIM_TypeDef;
typedef struct I2C_TypeDef I2C_TypeDef;

#define RCC ((RCC_TypeDef *)0x40023800U)
#define GPIOA ((GPIO_TypeDef *)0x40020000U)
#define GPIOB ((GPIO_TypeDef *)0x40020400U)
#define GPIOC ((GPIO_TypeDef *)0x40020800U)
#define DMA1 ((DMA_TypeDef *)0x40026000U)
#define DMA2 ((DMA_TypeDef *)0x40026400U)
#define DMA1_Stream5 ((DMA_Stream_TypeDef *)0x40026088U)
#define DMA1_Stream6 ((DMA_Stream_TypeDef *)0x400260A0U)
#define DMA2_Stream0 ((DMA_Stream_TypeDef *)0x40026410U)
#define USART1 ((USART_TypeDef *)0x40011000U)
#define USART2 ((USART_TypeDef *)0x40004400U)
#define ADC1 ((ADC_TypeDef *)0x40012000U)
#define ADC2 ((ADC_TypeDef *)0x40012100U)
#define ADC ((ADC_Common_TypeDef *)0x40012300U)
#define ADC123_COMMON ADC
#define TIM3 ((TIM_TypeDef *)0x40000400U)
#define I2C1 ((I2C_TypeDef *)0x40005400U)

#define RCC_AHB1ENR_GPIOAEN (1U << 0)
#define RCC_AHB1ENR_GPIOBEN (1U << 1)
#define RCC_AHB1ENR_GPIOCEN (1U << 2)
#define RCC_AHB1ENR_DMA1EN (1U << 21)
#define RCC_AHB1ENR_DMA2EN (1U << 22)
#define RCC_APB1RSTR_TIM3RST (1U << 1)
#define RCC_APB1ENR_TIM3EN (1U << 1)
#define RCC_APB1ENR_USART2EN (1U << 17)
#define RCC_APB1ENR_I2C1EN (1U << 21)
#define RCC_APB2ENR_ADC1EN (1U << 8)

#define DMA_SxCR_EN (1U << 0)
#define DMA_SxCR_DMEIE (1U << 1)
#define DMA_SxCR_TEIE (1U << 2)
#define DMA_SxCR_HTIE (1U << 3)
#define DMA_SxCR_TCIE (1U << 4)
#define DMA_SxCR_CIRC (1U << 8)
#define DMA_SxCR_MINC (1U << 10)
#define DMA_SxCR_DBM (1U << 18)

#define USART_CR1_UE (1U << 0)
#define USART_CR1_RE (1U << 2)
#define USART_CR1_TE (1U << 3)
#define USART_CR1_IDLEIE (1U << 4)
#define USART_CR1_RXNEIE (1U << 5)
#define USART_CR1_TCIE (1U << 6)
#define USART_CR1_TXEIE (1U << 7)
#define USART_CR1_PEIE (1U << 8)
#define USART_CR3_EIE (1U << 0)
#define USART_CR3_DMAR (1U << 6)
#define USART_CR3_DMAT (1U << 7)
#define USART_CR3_OVRDIS (1U << 12)
#define USART_CR3_DDRE (1U << 13)
#define USART_ISR_PE (1U << 0)
#define USART_ISR_FE (1U << 1)
#define USART_ISR_NE (1U << 2)
#define USART_ISR_ORE (1U << 3)
#define USART_ISR_IDLE (1U << 4)
#define USART_ISR_RXNE (1U << 5)
#define USART_ISR_TC (1U << 6)
#define USART_ISR_TXE (1U << 7)
#define USART_ICR_PECF (1U << 0)
#define USART_ICR_FECF (1U << 1)
#define USART_ICR_NCF (1U << 2)
#define USART_ICR_ORECF (1U << 3)
#define USART_ICR_IDLECF (1U << 4)
#define USART_ICR_TCCF (1U << 6)
#define USART_ICR_RTOCF (1U << 11)
#define USART_RQR_RXFRQ (1U << 3)

#define ADC_SR_EOC (1U << 1)
#define ADC_SR_STRT (1U << 4)
#define ADC_SR_OVR (1U << 5)
#define ADC_CR1_EOCIE (1U << 5)
#define ADC_CR1_OVRIE (1U << 26)
#define ADC_CR2_ADON (1U << 0)
#define ADC_CR2_DMA (1U << 8)
#define ADC_CR2_SWSTART (1U << 30)
#define ADC_CCR_VBATE (1U << 22)
#define ADC_CCR_TSVREFE (1U << 23)

#define TIM_CR1_CEN (1U << 0)
#define TIM_CR1_UDIS (1U << 1)
#define TIM_CR1_URS (1U << 2)
#define TIM_CR1_OPM (1U << 3)
#define TIM_CR1_DIR (1U << 4)
#define TIM_CR1_ARPE (1U << 7)
#define TIM_CR1_UIFREMAP (1U << 11)
#define TIM_CNT_CNT 0xFFFFFFFFU
#define TIM_CNT_CNT_Msk TIM_CNT_CNT
#define TIM_CNT_UIFCPY (1U << 31)
#define TIM_DIER_UIE (1U << 0)
#define TIM_DIER_CC1IE (1U << 1)
#define TIM_DIER_CC2IE (1U << 2)
#define TIM_DIER_CC3IE (1U << 3)
#define TIM_DIER_CC4IE (1U << 4)
#define TIM_SR_UIF (1U << 0)
#define TIM_SR_CC1IF (1U << 1)
#define TIM_SR_CC2IF (1U << 2)
#define TIM_SR_CC3IF (1U << 3)
#define TIM_SR_CC4IF (1U << 4)
#define TIM_EGR_UG (1U << 0)
#define TIM_CCER_CC1E (1U << 0)
#define TIM_CCER_CC1P (1U << 1)
#define TIM_CCMR1_OC1FE (1U << 2)
#define TIM_CCMR1_OC1PE (1U << 3)
#define TIM_CCMR1_OC1M_0 (1U << 4)
#define TIM_CCMR1_OC1M_1 (1U << 5)
#define TIM_CCMR1_OC1M_2 (1U << 6)
#define TIM_CCMR1_OC1CE (1U << 7)
#define TIM_CCMR1_OC2PE (1U << 11)
#define TIM_CCMR2_OC3PE (1U << 3)
#define TIM_CCMR2_OC4PE (1U << 11)
#define TIM_CCMR1_OC1M_3 (1U << 16)
#define TIM_CCER_CC1NP (1U << 3)
#define TIM_CCMR1_OC1M 0x10070U
#define TIM_CCMR1_OC1M_Pos 4U
#define TIM_CCMR1_CC1S 3U
