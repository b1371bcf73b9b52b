/* Joins the claims of one student into an owner, within a batch and between batches. Two students
 * of one name stay apart if they have different ids or sections. */
#pragma once

#include "grade/batch.h"

/* An owner, with what tells them from others of their name. */
typedef struct Person {
    Owner owner;
    Strings spellings; /* the name's key, and then its keys with each other word first */
    const char *tag;   /* an id or a section; "" with neither */
} Person;

typedef LIST_OF(Person) People;

/* Adds the work of a batch, which has this index among them, and names everyone afresh. It is an
 * error if a student of the batch could be either of two earlier ones. */
bool people_add_batch(People *all, const Batch *batch, int index);
