package dev.eigendex.server.rpc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import dev.eigendex.Page;
import dev.eigendex.client.CallException;
import dev.eigendex.client.Reason;
import dev.eigendex.image.Png;
import dev.eigendex.v1.DeleteEntriesRequest;
import dev.eigendex.v1.DeleteEntriesResponse;
import dev.eigendex.v1.DeleteLabelRequest;
import dev.eigendex.v1.DeleteLabelResponse;
import dev.eigendex.v1.EnrollRequest;
import dev.eigendex.v1.EnrollResponse;
import dev.eigendex.v1.Entry;
import dev.eigendex.v1.GetEntryRequest;
import dev.eigendex.v1.GetEntryResponse;
import dev.eigendex.v1.ListEntriesRequest;
import dev.eigendex.v1.ListEntriesResponse;
import dev.eigendex.v1.RelabelEntryRequest;
import dev.eigendex.v1.RelabelEntryResponse;
import dev.eigendex.v1.RelabelRequest;
import dev.eigendex.v1.RelabelResponse;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** The calls that write and read entries. */
record EntryCalls(Galleries galleries) {
  private static final int DEFAULT_PAGE = 100;

  /** A page of the largest entries still fits in a reply. */
  private static final int LARGEST_PAGE = 1000;

  EnrollResponse enroll(EnrollRequest request) {
    var enrolled =
        galleries.get(request.getGallery()).enroll(Requests.enrollment(request.getEnrollment()));
    return EnrollResponse.newBuilder().setEnrolled(Replies.enrolled(enrolled)).build();
  }

  GetEntryResponse get(GetEntryRequest request) {
    Gallery gallery = galleries.get(request.getGallery());
    String id = required(request.getId(), "id");
    var entry =
        gallery
            .get(id)
            .orElseThrow(
                () -> new CallException(Reason.ENTRY_NOT_FOUND, "no entry has the id " + id));
    var reply = GetEntryResponse.newBuilder().setEntry(Replies.entry(entry));
    if (request.getWithMaster()) {
      reply.setMasterPng(ByteString.copyFrom(Png.encode(gallery.master(id))));
    }
    return reply.setGeneration(generation(gallery)).build();
  }

  ListEntriesResponse list(ListEntriesRequest request, Call<?> call) {
    Gallery gallery = galleries.get(request.getGallery());
    int size =
        request.getPageSize() == 0 ? DEFAULT_PAGE : Math.min(request.getPageSize(), LARGEST_PAGE);
    Page page =
        gallery.list(
            request.hasLabel() ? request.getLabel() : null, idIn(request.getPageToken()), size);
    var reply = ListEntriesResponse.newBuilder().setGeneration(generation(gallery));
    for (var stored : page.entries()) {
      Entry entry = Replies.entry(stored);
      call.reserve(entry.getSerializedSize());
      reply.addEntries(entry);
    }
    if (page.more()) {
      reply.setNextPageToken(tokenAfter(page.entries().getLast().id()));
    }
    return reply.build();
  }

  DeleteEntriesResponse delete(DeleteEntriesRequest request) {
    Gallery gallery = galleries.get(request.getGallery());
    return DeleteEntriesResponse.newBuilder()
        .addAllDeletedIds(gallery.delete(request.getIdsList()))
        .setGeneration(generation(gallery))
        .build();
  }

  DeleteLabelResponse deleteLabel(DeleteLabelRequest request) {
    Gallery gallery = galleries.get(request.getGallery());
    return DeleteLabelResponse.newBuilder()
        .setDeleted(gallery.deleteLabel(required(request.getLabel(), "label")))
        .setGeneration(generation(gallery))
        .build();
  }

  RelabelResponse relabel(RelabelRequest request) {
    Gallery gallery = galleries.get(request.getGallery());
    return RelabelResponse.newBuilder()
        .setRelabelled(
            gallery.relabel(
                required(request.getOldLabel(), "old_label"),
                required(request.getNewLabel(), "new_label")))
        .setGeneration(generation(gallery))
        .build();
  }

  RelabelEntryResponse relabelEntry(RelabelEntryRequest request) {
    Gallery gallery = galleries.get(request.getGallery());
    var entry =
        gallery.relabelEntry(
            required(request.getId(), "id"), request.hasLabel() ? request.getLabel() : null);
    return RelabelEntryResponse.newBuilder()
        .setEntry(Replies.entry(entry))
        .setGeneration(generation(gallery))
        .build();
  }

  /** Protobuf gives a field that was left out as empty. */
  private static String required(String value, String field) {
    if (value.isEmpty()) {
      throw Errors.invalid(field + " is missing or empty");
    }
    return value;
  }

  private static long generation(Gallery gallery) {
    return gallery.generation();
  }

  private static String tokenAfter(String id) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(id.getBytes(UTF_8));
  }

  private static @Nullable String idIn(String token) {
    try {
      return token.isEmpty()
          ? null
          : UTF_8
              .newDecoder()
              .decode(ByteBuffer.wrap(Base64.getUrlDecoder().decode(token)))
              .toString();
    } catch (IllegalArgumentException | CharacterCodingException _) {
      throw Errors.invalid("the page token is not one that this server gave");
    }
  }
}
