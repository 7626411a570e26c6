package dev.eigendex.server;

import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/** Real galleries, in which calls of one method are counted and wait until they are let go. */
final class Held {
  final AtomicInteger entered = new AtomicInteger();
  private final Semaphore permits = new Semaphore(0);
  private final String method;

  Held(String method) {
    this.method = method;
  }

  Galleries around(Galleries real) {
    return wrap(Galleries.class, real);
  }

  void letGo(int calls) {
    permits.release(calls);
  }

  void letAllGo() {
    letGo(1_000_000);
  }

  private <T> T wrap(Class<T> type, T real) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (_, called, arguments) -> {
              if (called.getName().equals(method)) {
                entered.incrementAndGet();
                permits.acquire();
              }
              try {
                Object result = called.invoke(real, arguments);
                return result instanceof Gallery gallery ? wrap(Gallery.class, gallery) : result;
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }
}
