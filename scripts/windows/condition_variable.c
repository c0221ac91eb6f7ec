/* DuckDB's Windows libraries were compiled for a libstdc++ with POSIX threads, so their
 * std::condition_variable is a pthread_cond_t. conda-forge's libstdc++ has the win32 thread
 * model, and its members would treat that as a CONDITION_VARIABLE and crash. The linker's
 * --wrap puts these in their place. A toolchain with POSIX threads needs none of this. */
#include <pthread.h>

struct unique_lock {
	pthread_mutex_t *mutex;
	_Bool owns;
};

void construct(pthread_cond_t *self) __asm__("__wrap__ZNSt18condition_variableC1Ev");
void destroy(pthread_cond_t *self) __asm__("__wrap__ZNSt18condition_variableD1Ev");
void notify_one(pthread_cond_t *self) __asm__("__wrap__ZNSt18condition_variable10notify_oneEv");
void notify_all(pthread_cond_t *self) __asm__("__wrap__ZNSt18condition_variable10notify_allEv");
void wait_on(pthread_cond_t *self, struct unique_lock *lock) __asm__("__wrap__ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE");

void construct(pthread_cond_t *self) { *self = PTHREAD_COND_INITIALIZER; }
void destroy(pthread_cond_t *self) { pthread_cond_destroy(self); }
void notify_one(pthread_cond_t *self) { pthread_cond_signal(self); }
void notify_all(pthread_cond_t *self) { pthread_cond_broadcast(self); }
void wait_on(pthread_cond_t *self, struct unique_lock *lock) { pthread_cond_wait(self, lock->mutex); }
