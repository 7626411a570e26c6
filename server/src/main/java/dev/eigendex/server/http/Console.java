package dev.eigendex.server.http;

import com.linecorp.armeria.common.HttpHeaderNames;
import com.linecorp.armeria.common.ServerCacheControl;
import com.linecorp.armeria.server.ServerBuilder;
import com.linecorp.armeria.server.file.FileService;

/** The web console's files. They hold no data, which the page fetches from the JSON API. */
public final class Console {
  private static final String RESOURCES = "/dev/eigendex/console";

  /** Allows only this server's own files, and no way to turn a string into markup. */
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
          + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'; trusted-types 'none'";

  private Console() {}

  public static void add(ServerBuilder server) {
    server
        .service(Routes.CONSOLE, files(RESOURCES))
        .serviceUnder(Routes.CONSOLE_ASSETS, files(RESOURCES + "/assets"));
  }

  private static FileService files(String folder) {
    return FileService.builder(Console.class.getClassLoader(), folder)
        .setHeader(HttpHeaderNames.CONTENT_SECURITY_POLICY, POLICY)
        .setHeader(HttpHeaderNames.X_CONTENT_TYPE_OPTIONS, "nosniff")
        // A jar's file times may be the same in every version, so they cannot validate a cache.
        .cacheControl(ServerCacheControl.DISABLED)
        .build();
  }
}
